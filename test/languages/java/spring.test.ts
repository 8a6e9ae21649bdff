import { describe, expect, it } from 'vitest';
import { at, diffOf } from '../../gates/support.ts';
import { checkUses, parseFixture } from '../../support/fixture.ts';

describe('Thymeleaf', () => {
  const SHOP = `
    //- Owner.java
    import java.util.List;
    public class Owner {
      public String «=name»getName() { return ""; }
      public void «=setName»setName(String name) {}
      public boolean «=new»isNew() { return true; }
      public List<Pet> getPets() { return null; }
    }
    //- Pet.java
    public record Pet(String «=petName»name) { public Owner «=owner»ownerAt(int day) { return null; } }
    //- Pages.java
    import org.springframework.stereotype.Controller;
    import org.springframework.ui.Model;
    import org.springframework.web.bind.annotation.*;
    import org.springframework.web.servlet.ModelAndView;
    @Controller
    class Pages {
      static final String FORM = "owners/form";
      @ModelAttribute("best") Pet best() { return null; }
      @GetMapping String edit(Owner given) { return FORM; }
      @GetMapping String create() { return FORM; }
      @GetMapping ModelAndView show(@RequestParam Pet pet) {
        ModelAndView page = new ModelAndView("owners/show");
        page.addObject(new Owner());
        return page;
      }
      @GetMapping @ResponseBody String text(Model model) { model.addAttribute("owner", best()); return FORM; }
    }
    //- templates/owners/form.html
    <form th:object="\${owner}" th:if="\${!owner.«new»new}"><input th:field="*{«name,setName»name}">[[\${best.«petName»name}]]</form>
    <p th:text="*{name}">owner.name</p>
    //- templates/owners/show.html
    <li th:text="\${owner.«petName»name}" th:each="owner : \${owner.pets}" th:insert="~{row :: row}">
    <li th:with="first=\${best.«owner»ownerAt(1)}, n=1" th:href="@{/a/__\${first.«name»name}__}" th:text="\${pet.name}"></li>
    //- templates/row.html
    <p th:fragment="row" th:text="\${#strings.trim(owner.«petName»name)}"></p>
    `;

  it('binds the attributes that a controller gives to its views', () =>
    checkUses(SHOP, (path) => path.endsWith('.html')));

  it.each([
    ['getName', ['templates/owners/form.html:1:69', 'templates/owners/show.html:2:69']],
    ['setName', ['templates/owners/form.html:1:69']],
  ])('breaks where %s is renamed', async (name, places) => {
    const { broken } = await diffOf(parseFixture(SHOP).files, { 'Owner.java': [name, `${name}Too`] });
    expect(broken.map(at)).toEqual(places);
  });

  it('only doubts a use whose model other code can add to', async () => {
    const { files } = parseFixture(SHOP.replace('create() {', 'create(Model model) { fill(model);'));
    const { broken, possible } = await diffOf(files, { 'Owner.java': ['isNew', 'isFresh'] });
    expect([broken, possible.map(at)]).toEqual([[], ['templates/owners/form.html:1:44']]);
  });
});

describe('Spring Data', () => {
  const SHOP = `
    //- Owner.java
    import java.util.List;
    class Person { private String «=last»lastName; private int «=order»order; }
    class Address { private String «=zip»zipCode; }
    class Owner extends Person { private List<Address> «=homes»homes; private boolean «=active»active; }
    //- Owners.java
    import org.springframework.data.jpa.repository.*;
    import org.springframework.data.mongodb.repository.MongoRepository;
    interface Base<T> extends JpaRepository<T, Long> {}
    interface Owners extends Base<Owner> {
      Owner findTop3By«last»LastNameStartingWithIgnoreCaseOr«active»ActiveIsTrueOrderBy«order»OrderDesc«last»LastName(String name);
      long countBy«homes,zip»HomesZipCodeInAnd«homes,zip»Homes_ZipCode(Object all, String one);
      Owner findAllByOrderBy«order»OrderAsc();
      @Query("select 1") Owner findByActive();
      default Owner getByActive() { return null; }
    }
    interface Documents extends MongoRepository<Owner, String> { void deleteBy«active»Active(boolean active); }
    interface Plain extends Comparable<Owner> { Owner findByActive(); }
    `;

  it('binds the properties in the name of a derived query', () => checkUses(SHOP));

  it('breaks a query whose property is renamed', async () => {
    const { broken } = await diffOf(parseFixture(SHOP).files, { 'Owner.java': ['zipCode', 'postCode'] });
    expect(broken.map(at)).toEqual(['Owners.java:6:15', 'Owners.java:6:32']);
  });
});
